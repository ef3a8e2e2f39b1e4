package io.logloom.fileinput.importing;

import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serial;
import java.io.Serializable;
import java.util.AbstractMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Set;

/**
 * Reads an IFile's index, which is a serialized Java object that a job's user can write. It makes
 * only YARN's classes, and hashes nothing: a few lists that contain each other can take for ever.
 */
final class IndexInput extends ObjectInputStream {
  private static final ObjectInputFilter CLASSES =
      ObjectInputFilter.Config.createFilter(
          String.join(
              ";",
              "maxdepth=16;maxarray=1000000;maxrefs=4000000",
              "org.apache.hadoop.yarn.logaggregation.filecontroller.ifile.*",
              "org.apache.hadoop.yarn.api.records.ApplicationAccessType",
              "java.lang.Enum;java.lang.Object;java.util.ArrayList",
              "java.util.Collections$Empty*;java.util.Collections$Unmodifiable*",
              Pairs.class.getName(),
              "!*"));

  IndexInput(InputStream in) throws IOException {
    super(in);
    setObjectInputFilter(CLASSES);
  }

  @Override
  protected ObjectStreamClass readClassDescriptor() throws IOException, ClassNotFoundException {
    ObjectStreamClass read = super.readClassDescriptor();
    boolean isMap = read.getName().equals(HashMap.class.getName());
    return isMap ? ObjectStreamClass.lookup(Pairs.class) : read;
  }

  /** Has the serialized form of a {@link HashMap}, and can only be iterated. */
  @SuppressWarnings("UnusedVariable") // The fields are part of that form.
  private static final class Pairs extends AbstractMap<Object, Object> implements Serializable {
    @Serial private static final long serialVersionUID = 1;

    private float loadFactor;
    private int threshold;
    private transient IdentityHashMap<Object, Object> pairs = new IdentityHashMap<>();

    @Serial
    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      in.readInt(); // The number of buckets.
      pairs = new IdentityHashMap<>();
      for (int left = in.readInt(); left > 0; left--) {
        pairs.put(in.readObject(), in.readObject());
      }
    }

    /** Without this method, the stream would not expect the pairs after the fields. */
    @Serial
    private void writeObject(ObjectOutputStream out) throws IOException {
      throw new NotSerializableException();
    }

    @Override
    public Set<Entry<Object, Object>> entrySet() {
      return pairs.entrySet();
    }
  }
}
