/** The routes of alerts. */
package io.logloom.master.api.alerts;
