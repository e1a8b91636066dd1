/** What all file formats share. */
@NullMarked
package dev.deltaload.format;

import org.jspecify.annotations.NullMarked;
