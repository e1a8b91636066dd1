/** Who may ask for what. */
@NullMarked
package dev.deltaload.server.access;

import org.jspecify.annotations.NullMarked;
