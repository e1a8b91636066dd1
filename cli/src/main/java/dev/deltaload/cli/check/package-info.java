/** The command that tries a configuration. */
@NullMarked
package dev.deltaload.cli.check;

import org.jspecify.annotations.NullMarked;
