/** Hands remote stores and services to the feeds. No library is loaded before one needs it. */
@NullMarked
package dev.deltaload.connector;

import org.jspecify.annotations.NullMarked;
