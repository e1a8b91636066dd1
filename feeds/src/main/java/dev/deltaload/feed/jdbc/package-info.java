/** Connections to databases, and users' SQL. */
@NullMarked
package dev.deltaload.feed.jdbc;

import org.jspecify.annotations.NullMarked;
