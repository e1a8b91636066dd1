package dev.deltaload.connector.ftp;

import dev.deltaload.connector.net.Refusal;
import java.io.IOException;
import java.util.Locale;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPReply;

/** Commons Net reports a refusal by false, null or an empty list. This turns it into an error. */
final class Replies {
  private Replies() {}

  static void require(FTPClient ftp, boolean done) throws IOException {
    if (!done) {
      throw failure(ftp);
    }
  }

  static IOException failure(FTPClient ftp) {
    String says = "the server says '" + ftp.getReplyString().strip() + "'";
    if (says.toLowerCase(Locale.ROOT).matches("(?s).*session (reuse|resum).*")) {
      return Refusal.outside(
          says
              + ". It demands TLS session reuse (require_ssl_reuse in vsftpd), and would not resume"
              + " this session. Ask its owner to turn that off, or use SFTP.");
    }
    return FTPReply.isNegativeTransient(ftp.getReplyCode())
        ? new IOException(says)
        : Refusal.outside(says + ". Check the path, and what this user may do there.");
  }
}
