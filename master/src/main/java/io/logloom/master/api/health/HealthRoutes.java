package io.logloom.master.api.health;

import io.logloom.client.api.ClusterApi.DoctorReport;
import io.logloom.client.api.Status;
import io.logloom.http.Payload;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Rights;
import io.logloom.master.cluster.supervision.StatusReporter;

/** Whether Logloom works: the status, the same for Prometheus, and the doctor's checks. */
public record HealthRoutes(StatusReporter status, Doctor doctor) {
  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.OPERATIONS);
    api.get("/v3/status", Rights.OBSERVER, Status.class, request -> status.current())
        .about("getStatus", "The savers, their lag, and what is wrong");
    api.get("/metrics", Rights.OBSERVER, request -> PrometheusMetrics.of(status.current()))
        .about("prometheusMetrics", "Metrics in Prometheus's text format")
        .answers(Payload.TEXT);
    api.post(
            "/v3/doctor",
            Rights.OPERATOR,
            DoctorReport.class,
            request -> new DoctorReport(doctor.examine()))
        .about("doctor", "Checks each dependency, and sends canaries from end to end");
  }
}
