/** What differs between databases: their catalogs, their types and their fastest way in. */
@NullMarked
package dev.deltaload.feed.table.dialect;

import org.jspecify.annotations.NullMarked;
