/** Bytes on disk and in buffers. */
@NullMarked
package dev.deltaload.io;

import org.jspecify.annotations.NullMarked;
