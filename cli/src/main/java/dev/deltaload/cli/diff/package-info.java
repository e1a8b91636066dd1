/** The commands that work on files alone. */
@NullMarked
package dev.deltaload.cli.diff;

import org.jspecify.annotations.NullMarked;
