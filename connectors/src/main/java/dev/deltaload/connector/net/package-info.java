/** What every network call needs: retries, trust, and errors that give no secret away. */
@NullMarked
package dev.deltaload.connector.net;

import org.jspecify.annotations.NullMarked;
