/** Database tables as targets. */
@NullMarked
package dev.deltaload.feed.table;

import org.jspecify.annotations.NullMarked;
