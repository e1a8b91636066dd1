/** The Java API of feeds. {@link dev.deltaload.feed.Feeds} is its entrance. */
@NullMarked
package dev.deltaload.feed;

import org.jspecify.annotations.NullMarked;
