/** The extension point for what takes a delta: a table, a folder or a service. */
@NullMarked
package dev.deltaload.feed.deliver;

import org.jspecify.annotations.NullMarked;
