package io.logloom.it.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** A ResourceManager, found through its client configuration. */
public final class Yarn implements AutoCloseable {
  private final YarnClient client = YarnClient.createYarnClient();

  public Yarn(RunningSandbox sandbox) throws IOException {
    this(sandbox.directory().resolve("conf"));
  }

  public Yarn(Path conf) throws IOException {
    Path site = conf.resolve("yarn-site.xml");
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

  /** Submits a job whose application master is this shell command, and returns its id. */
  public String submit(String name, String command) throws IOException, YarnException {
    ApplicationSubmissionContext job = client.createApplication().getApplicationSubmissionContext();
    job.setApplicationName(name);
    job.setMaxAppAttempts(1);
    job.setResource(Resource.newInstance(128, 1));
    job.setAMContainerSpec(
        ContainerLaunchContext.newInstance(Map.of(), Map.of(), List.of(command), null, null, null));
    String id = job.getApplicationId().toString();
    try {
      client.submitApplication(job);
    } catch (YarnException e) {
      // A quick command has ended before the client first looks.
      if (report(id).getLaunchTime() == 0) {
        throw e;
      }
    }
    return id;
  }

  public void kill(String application) throws IOException, YarnException {
    client.killApplication(ApplicationId.fromString(application));
  }

  @Override
  public void close() {
    client.stop();
  }
}
