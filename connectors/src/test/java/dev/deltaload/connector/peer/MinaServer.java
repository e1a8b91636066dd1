package dev.deltaload.connector.peer;

import java.io.IOException;
import java.nio.file.CopyOption;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.session.ServerSession;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;

/** An SFTP server in this process, for the user etl. */
public final class MinaServer implements AutoCloseable {
  public static final String PASSWORD = "s3cret-word";

  public final AtomicBoolean dropsRenameReply = new AtomicBoolean();
  public final KeyPair hostKey = KeyPairGenerator.getInstance("EC").generateKeyPair();
  public final SshServer server = SshServer.setUpDefaultServer();

  public MinaServer(Path files) throws Exception {
    SftpSubsystemFactory sftp = new SftpSubsystemFactory();
    sftp.addSftpEventListener(
        new SftpEventListener() {
          @Override
          public void moved(
              ServerSession session, Path from, Path to, Collection<CopyOption> how, Throwable e) {
            if (dropsRenameReply.getAndSet(false)) {
              session.close(true);
            }
          }
        });
    server.setHost("127.0.0.1");
    server.setKeyPairProvider(KeyPairProvider.wrap(hostKey));
    server.setPasswordAuthenticator(
        (user, password, session) -> user.equals("etl") && password.equals(PASSWORD));
    server.setFileSystemFactory(new VirtualFileSystemFactory(files));
    server.setSubsystemFactories(List.of(sftp));
    server.start();
  }

  public int port() {
    return server.getPort();
  }

  public String fingerprint() {
    return KeyUtils.getFingerPrint(hostKey.getPublic());
  }

  @Override
  public void close() throws IOException {
    server.stop(true);
  }
}
