/** Places that hold files: the extension point, and local folders. */
@NullMarked
package dev.deltaload.feed.store;

import org.jspecify.annotations.NullMarked;
