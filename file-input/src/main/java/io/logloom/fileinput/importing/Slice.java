package io.logloom.fileinput.importing;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** The next bytes of a stream. Closing it leaves that stream open. */
final class Slice extends ProxyInputStream {
  private Runnable onClose;

  Slice(InputStream whole, long size, Runnable onClose) throws IOException {
    super(BoundedInputStream.builder().setInputStream(whole).setMaxCount(size).get());
    this.onClose = onClose;
  }

  @Override
  public void close() {
    onClose.run();
    onClose = () -> {};
  }
}
