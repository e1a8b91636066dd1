/** SFTP, on Apache MINA sshd. */
@NullMarked
package dev.deltaload.connector.sftp;

import org.jspecify.annotations.NullMarked;
