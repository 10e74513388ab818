/** Shows this tab's question, whenever it has one, in a corner of the top frame. */
export function startCorner() {}
