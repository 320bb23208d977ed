/** Unpacks one clustering (report/views/clusters.py), and names and selects its clusters. */

import { documentsWhere, pickDocuments } from "../documents/picking.js";
import { report } from "../report.js";

export class Clustering {
  constructor(run, packed) {
    Object.assign(this, packed, { run });
    this.documents = documentsWhere((doc) => this.assignments[doc] >= 0);
    this.places = new Int32Array(report.documents.count).fill(-1);
    for (const [place, doc] of this.documents.entries()) this.places[doc] = place;
    /** How many of its nearest clusters the page knows for each document. */
    this.kept = this.nearest.length / this.documents.length;
    /** By cluster, its documents: the medoid, then the closest to it first. */
    this.members = Array.from(this.medoids, (medoid) => [medoid]);
    const closest = this.documents.toSorted((one, other) => this.own(other) - this.own(one));
    for (const doc of closest) {
      const cluster = this.assignments[doc];
      if (doc !== this.medoids[cluster]) this.members[cluster].push(doc);
    }
  }

  /** A document's closeness to its own medoid, in hundredths. */
  own(doc) {
    return this.hundredths[this.places[doc]];
  }

  /** @returns {?number} null where the page does not hold it */
  closeness(doc, cluster) {
    if (this.places[doc] < 0) return null;
    for (let at = this.places[doc]; at < this.nearest.length; at += this.documents.length)
      if (this.nearest[at] === cluster) return this.hundredths[at] / 100;
    return null;
  }

  label(cluster, words = 3) {
    return [cluster + 1, this.keywords[cluster].slice(0, words).join(", ")]
      .filter(Boolean)
      .join(" · ");
  }

  said(cluster) {
    return `cluster ${cluster + 1} of ${report.runs[this.run].name}`;
  }

  pick(cluster, event) {
    pickDocuments(this.members[cluster], `in ${this.said(cluster)}`, event);
  }
}
