/** Excel workbooks. */
@NullMarked
package dev.deltaload.format.xlsx;

import org.jspecify.annotations.NullMarked;
