/** What all commands share: the standard streams and common options. */
@NullMarked
package dev.deltaload.cli.shell;

import org.jspecify.annotations.NullMarked;
