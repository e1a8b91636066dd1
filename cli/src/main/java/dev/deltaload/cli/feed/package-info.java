/** The commands that run feeds. */
@NullMarked
package dev.deltaload.cli.feed;

import org.jspecify.annotations.NullMarked;
