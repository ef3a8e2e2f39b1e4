package io.logloom.it.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** A sandbox's ResourceManager, found through the client configuration that the sandbox wrote. */
public final class Yarn implements AutoCloseable {
  private final YarnClient client = YarnClient.createYarnClient();

  public Yarn(RunningSandbox sandbox) throws IOException {
    Path site = sandbox.directory().resolve("conf/yarn-site.xml");
    YarnConfiguration configuration = new YarnConfiguration();
    configuration.addResource(site.toUri().toURL());
    client.init(configuration);
    client.start();
  }

  public List<ApplicationReport> applications() throws IOException, YarnException {
    return client.getApplications();
  }

  public YarnApplicationState state(String application) throws IOException, YarnException {
    return report(application).getYarnApplicationState();
  }

  public ApplicationReport report(String application) throws IOException, YarnException {
    return client.getApplicationReport(ApplicationId.fromString(application));
  }

  public void kill(String application) throws IOException, YarnException {
    client.killApplication(ApplicationId.fromString(application));
  }

  @Override
  public void close() {
    client.stop();
  }
}
