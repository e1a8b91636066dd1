/** The entry point of the {@code deltaload} command. */
@NullMarked
package dev.deltaload.cli;

import org.jspecify.annotations.NullMarked;
