package io.logloom.master.jobs;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LeaseRecoverable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;

/** The local disk, where all below {@code remote/USER} is that user's, with the faults of HDFS. */
public final class FakeHdfs extends RawLocalFileSystem implements LeaseRecoverable {
  private static final Pattern USER = Pattern.compile("/remote/([^/]+)");

  /** Hadoop makes the instances, so a test reaches them through this. */
  static State state = new State();

  /** Files and directories are known by their names. */
  static final class State {
    final Map<String, String> owners = new HashMap<>();
    final Set<String> deniedUsers = new HashSet<>();
    final Set<String> beingWritten = new HashSet<>();
    final List<String> listed = new ArrayList<>();
    IOConsumer<String> onOpen = IOConsumer.noop();
  }

  static Configuration create() {
    state = new State();
    Configuration hadoop = new Configuration();
    hadoop.setClass("fs.file.impl", FakeHdfs.class, FileSystem.class);
    hadoop.setBoolean("fs.file.impl.disable.cache", true);
    return hadoop;
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    var file = pathToFile(path);
    if (!file.exists()) {
      throw new FileNotFoundException(path.toString());
    }
    String owner = state.owners.getOrDefault(path.getName(), userOf(path));
    return new FileStatus(
        file.length(),
        file.isDirectory(),
        1,
        0,
        file.lastModified(),
        0,
        FsPermission.getDefault(),
        owner,
        "mapred",
        makeQualified(path));
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    state.listed.add(path.getName());
    access(path, FsAction.READ);
    return super.listStatus(path);
  }

  @Override
  public void access(Path path, FsAction action) throws IOException {
    if (state.deniedUsers.contains(userOf(path))) {
      throw new AccessControlException("Permission denied");
    }
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    state.onOpen.accept(path.getName());
    return super.open(path, bufferSize);
  }

  @Override
  public boolean isFileClosed(Path file) {
    return !state.beingWritten.contains(file.getName());
  }

  @Override
  public boolean recoverLease(Path file) {
    throw new AssertionError("YARN's files must not be changed");
  }

  private static String userOf(Path path) {
    Matcher user = USER.matcher(path.toString());
    return user.find() ? user.group(1) : "yarn";
  }
}
