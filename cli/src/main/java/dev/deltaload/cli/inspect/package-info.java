/** The commands that tell what happened. */
@NullMarked
package dev.deltaload.cli.inspect;

import org.jspecify.annotations.NullMarked;
