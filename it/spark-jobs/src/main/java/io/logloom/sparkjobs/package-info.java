/** Jobs for the tests. They know nothing of Logloom. */
package io.logloom.sparkjobs;
