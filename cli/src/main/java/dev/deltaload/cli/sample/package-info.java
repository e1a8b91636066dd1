/** The commands that look at a sample file. */
@NullMarked
package dev.deltaload.cli.sample;

import org.jspecify.annotations.NullMarked;
