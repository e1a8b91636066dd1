/** FTP and FTPS, on Commons Net. */
@NullMarked
package dev.deltaload.connector.ftp;

import org.jspecify.annotations.NullMarked;
