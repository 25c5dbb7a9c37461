// A source of 20 pages, and an answer of ten claims about it.
const TOWNS = 'Ashford Brook Calder Dunmore Elmstead Farley Glenside Harrow Ivybridge Jarrow'.split(' ');
const SERVICES = 'library harbour clinic market museum stadium theatre depot orchard laundry'.split(' ');
const WORKS = ['roof', 'heating', 'entrance', 'lighting', 'drainage'];

const minuteOf = (town: string, service: string, work: string) =>
  `The council of ${town} agreed, after a long debate, to renew the ${work} of its ${service} before the winter begins.`;

/** About 60,000 characters. */
export const MINUTES = TOWNS.flatMap((town) =>
  SERVICES.map((service) => WORKS.map((work) => minuteOf(town, service, work)).join(' ')),
).join('\n\n');

export const SUMMARY = TOWNS.map(
  (town, index) =>
    `The ${WORKS[index % WORKS.length]} of the ${SERVICES[index]} in ${town} is to be renewed before winter, as its council agreed.`,
).join(' ');
