/** The command that compares a table with its baseline. */
@NullMarked
package dev.deltaload.cli.verify;

import org.jspecify.annotations.NullMarked;
