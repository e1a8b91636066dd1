/** The command that starts the server. */
@NullMarked
package dev.deltaload.cli.serve;

import org.jspecify.annotations.NullMarked;
