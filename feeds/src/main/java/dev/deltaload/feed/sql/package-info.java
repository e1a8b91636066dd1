/** Database connections, for the ledger and for tables. */
@NullMarked
package dev.deltaload.feed.sql;

import org.jspecify.annotations.NullMarked;
