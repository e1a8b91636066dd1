/**
 * The record of every run, file and baseline. These records are stored as JSON: their names are
 * part of the format.
 */
@NullMarked
package dev.deltaload.feed.ledger;

import org.jspecify.annotations.NullMarked;
