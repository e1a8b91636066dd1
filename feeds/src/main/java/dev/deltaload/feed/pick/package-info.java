/** The files of a source folder: which are ready, in what order, and where they go afterwards. */
@NullMarked
package dev.deltaload.feed.pick;

import org.jspecify.annotations.NullMarked;
