/** The target that puts each delta into a folder, as a file. */
@NullMarked
package dev.deltaload.feed.folder;

import org.jspecify.annotations.NullMarked;
