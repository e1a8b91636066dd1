/** Hands the remote stores to the feeds. No library is loaded before a feed needs it. */
@NullMarked
package dev.deltaload.connector;

import org.jspecify.annotations.NullMarked;
