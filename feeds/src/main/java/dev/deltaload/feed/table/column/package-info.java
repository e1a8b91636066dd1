/** The types of database columns: which texts fit them, and how values get in and out. */
@NullMarked
package dev.deltaload.feed.table.column;

import org.jspecify.annotations.NullMarked;
