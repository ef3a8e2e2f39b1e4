/** Whether Logloom works, for Prometheus and for people. */
package io.logloom.master.api.health;
