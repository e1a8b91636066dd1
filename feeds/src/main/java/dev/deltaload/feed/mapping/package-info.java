/** From the source's columns and codes to the target's. */
@NullMarked
package dev.deltaload.feed.mapping;

import org.jspecify.annotations.NullMarked;
