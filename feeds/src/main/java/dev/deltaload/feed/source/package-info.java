/** The extension points on the way into the state folder: database extracts and decryption. */
@NullMarked
package dev.deltaload.feed.source;

import org.jspecify.annotations.NullMarked;
