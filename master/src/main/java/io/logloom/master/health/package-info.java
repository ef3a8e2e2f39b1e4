/** Whether Logloom works, for Prometheus and for people. */
package io.logloom.master.health;
