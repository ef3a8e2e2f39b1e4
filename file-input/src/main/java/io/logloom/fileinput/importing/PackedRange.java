package io.logloom.fileinput.importing;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.io.compress.DecompressorStream;
import org.apache.hadoop.io.compress.zlib.BuiltInZlibInflater;
import org.apache.hadoop.io.file.tfile.BoundedRangeFileInputStream;
import org.apache.hadoop.io.file.tfile.Compression;

/** Some bytes of an aggregated file, which were compressed by themselves or not at all. */
record PackedRange(Compression.Algorithm codec, long offset, long size) {
  private static final int BUFFER_BYTES = 16 * 1024;

  /** Several ranges of one file can be open at a time. */
  InputStream open(FSDataInputStream file) throws IOException {
    InputStream packed = new BoundedRangeFileInputStream(file, offset, size);
    if (codec == Compression.Algorithm.GZ) {
      // Java's own zlib, so that a user's bytes are read alike with and without native Hadoop.
      Decompressor zlib = new BuiltInZlibInflater();
      InputStream plain = new DecompressorStream(packed, zlib, BUFFER_BYTES);
      return new Slice(new BufferedInputStream(plain), Long.MAX_VALUE, zlib::end);
    }
    Decompressor pooled = codec.getDecompressor();
    InputStream plain = codec.createDecompressionStream(packed, pooled, BUFFER_BYTES);
    return new Slice(plain, Long.MAX_VALUE, () -> codec.returnDecompressor(pooled));
  }
}
