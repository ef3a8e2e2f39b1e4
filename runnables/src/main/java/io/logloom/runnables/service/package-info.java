/** Logloom's own processes as system services, whose logs are collected like any program's. */
package io.logloom.runnables.service;
