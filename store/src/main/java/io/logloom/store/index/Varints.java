package io.logloom.store.index;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import io.logloom.core.column.ByteSink;
import io.logloom.core.column.TextColumn;
import java.io.IOException;

/** Writes and reads lists with the varints of protocol buffers. */
final class Varints {
  /** What is written. */
  interface Contents {
    void writeTo(CodedOutputStream out) throws IOException;
  }

  private Varints() {}

  static byte[] encode(Contents contents) throws IOException {
    ByteSink bytes = new ByteSink();
    CodedOutputStream out = CodedOutputStream.newInstance(bytes);
    contents.writeTo(out);
    out.flush();
    return bytes.toByteArray();
  }

  /** Their number, each one's length, and then all their bytes. */
  static void writeTexts(TextColumn texts, CodedOutputStream out) throws IOException {
    out.writeUInt32NoTag(texts.size());
    for (int index = 0; index < texts.size(); index++) {
      out.writeUInt32NoTag(texts.length(index));
    }
    out.writeRawBytes(texts.array(), 0, texts.textBytes());
  }

  static TextColumn readTexts(CodedInputStream in) throws IOException {
    int[] lengths = new int[in.readUInt32()];
    int total = 0;
    for (int index = 0; index < lengths.length; index++) {
      lengths[index] = in.readUInt32();
      total += lengths[index];
    }
    byte[] bytes = in.readRawBytes(total);
    TextColumn texts = new TextColumn();
    texts.reserve(lengths.length, total);
    for (int length : lengths) {
      texts.add(bytes, texts.textBytes(), length);
    }
    return texts;
  }
}
