/** The routes that read the logs, and those that look after the store. */
package io.logloom.master.api.logs;
