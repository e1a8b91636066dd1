/** XML, parsed by Aalto. */
@NullMarked
package dev.deltaload.format.xml;

import org.jspecify.annotations.NullMarked;
