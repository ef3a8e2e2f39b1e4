package io.logloom.fileinput;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.record.Attributes;
import io.logloom.record.Source;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileNamesTest {
  private final FileNames defaults = new FileNames(null, null, null, null);

  @ParameterizedTest
  @CsvSource({
    "/l/shop.log.3.gz, default/shop/shop, shop.log",
    "/l/shop.log-20240131, default/shop/shop, shop.log",
    "/l/shop.2024-01-31.0.log.gz, default/shop/shop, shop.log",
    "/l/shop-1.2.log, default/shop-1.2/shop-1.2, shop-1.2.log",
    "/l/hadoop-hdfs-namenode-10.0.0.1.out.2, system/services/namenode, hadoop-hdfs-namenode-10.0.0.1.out",
    "/l/application_17_0004/container_17_0004_01_000002/stderr, default/yarn/stderr, stderr",
    "/l/container_17_0004_01_000002.syslog, default/yarn/syslog, syslog",
    "/l/userlogs/attempt_200908190029_0001_m_000001_0/stdout, default/yarn/stdout, stdout",
    "/l/hadoop-a-b-tasktracker-ip-10-1.log.2009-08-19.bz2, system/services/tasktracker, hadoop-a-b-tasktracker-ip-10-1.log",
    "/l/hadoop-me-newdaemon-a.b.log.2024-01-31-13, system/services/newdaemon, hadoop-me-newdaemon-a.b.log",
    "/l/hadoop-hdfs-namenode-a-gc.log.0.current, system/services/namenode-gc, hadoop-hdfs-namenode-a-gc.log",
    "/l/gc.log-201811140937.1.current, default/gc/gc, gc.log",
    "/l/hdfs-audit.log.12.zst, system/services/hdfs-audit, hdfs-audit.log",
    "/l/SecurityAuth-hdfs.audit, system/services/security-audit, SecurityAuth-hdfs.audit"
  })
  void namesTheStreamAndTheUnrotatedFile(String path, String stream, String file) {
    Source source = defaults.sourceOf(path, "here");
    assertThat(source.stream()).hasToString(stream);
    assertThat(source.context()).containsEntry(Attributes.FILE, file);
  }

  @ParameterizedTest
  @CsvSource({
    "stderr, stderr",
    "syslog.shuffle.2, syslog.shuffle",
    "prelaunch.out, prelaunch",
    "syslog_attempt_1700000000000_0042_1_00_000003_0, syslog_attempt",
    "syslog_dag_1700000000000_0042_1_post, syslog_dag_post",
    "attempt_17_0004_m_000001_0.log, attempt",
    "hs_err_pid123.log, hs_err_pid",
    "gc-2024-01-31_10-15-00.log, gc",
    "worker-0f8fad5b-d9cb-469f-a165-70867728950e.out, worker",
    "trace_9fceb02d0ae5.txt, trace",
    "container_e3_17_0004_01_000002.gc, gc",
    "log4j-decade.log, log4j-decade",
    "sub/4711.log, log"
  })
  void containersFileLosesIdsAndNumbersInItsStream(String file, String program) {
    assertThat(FileNames.programOf(file)).isEqualTo(program);
  }

  @Test
  void findsTheContextInThePath() {
    assertThat(defaults.sourceOf("/l/container_e3_17_0004_01_000002/stdout", "here").context())
        .containsEntry(Attributes.CONTAINER, "container_e3_17_0004_01_000002")
        .containsEntry(Attributes.RUN, "application_17_0004")
        .containsEntry(Attributes.YARN_APPLICATION, "application_17_0004");
    assertThat(defaults.sourceOf("/attempt_17_0004_r_000001_0/stderr", "here").context())
        .containsEntry(Attributes.CONTAINER, "attempt_17_0004_r_000001_0")
        .containsEntry(Attributes.RUN, "application_17_0004")
        .containsEntry(Attributes.HOST, "here");
    assertThat(defaults.sourceOf("yarn-a-b-nodemanager-ip-10-1.log", "here").context())
        .containsEntry(Attributes.HOST, "ip-10-1");
  }

  @Test
  void whatTheUserSaysWins() {
    Source source =
        new FileNames(null, "hdfs", null, "node1").sourceOf("hadoop-a-datanode-b.log", "here");
    assertThat(source.stream()).hasToString("default/hdfs/datanode");
    assertThat(source.context()).containsEntry(Attributes.HOST, "node1");
  }
}
