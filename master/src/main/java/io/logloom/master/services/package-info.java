/** CDAP's monitor API: the status, instances and restarts of Logloom's own services. */
package io.logloom.master.services;
