package dev.deltaload.connector.pgp;

import java.io.OutputStream;
import org.bouncycastle.openpgp.operator.PGPContentVerifier;

/** Hashes what is signed on a second core. That takes as long as all the rest of a decryption. */
final class ParallelVerifier implements PGPContentVerifier {
  private final PGPContentVerifier verifier;
  private final Relay signed;

  ParallelVerifier(PGPContentVerifier verifier) {
    this.verifier = verifier;
    this.signed = new Relay(verifier.getOutputStream());
  }

  @Override
  public OutputStream getOutputStream() {
    return signed;
  }

  @Override
  public boolean verify(byte[] signature) {
    signed.flush();
    return verifier.verify(signature);
  }

  @Override
  public int getHashAlgorithm() {
    return verifier.getHashAlgorithm();
  }

  @Override
  public int getKeyAlgorithm() {
    return verifier.getKeyAlgorithm();
  }

  @Override
  public long getKeyID() {
    return verifier.getKeyID();
  }
}
