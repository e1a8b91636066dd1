/** JSON and JSON Lines, parsed by Jackson. */
@NullMarked
package dev.deltaload.format.json;

import org.jspecify.annotations.NullMarked;
