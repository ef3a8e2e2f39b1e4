/**
 * Savers and programs as Twill applications in YARN.
 *
 * <p>Twill launches and stops them. Whether one is alive is asked of YARN, since Twill's own view
 * lags at both ends of an application's life.
 */
package io.logloom.master.cluster.yarn;
