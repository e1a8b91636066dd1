/** PGP, on PGPainless. */
@NullMarked
package dev.deltaload.connector.pgp;

import org.jspecify.annotations.NullMarked;
