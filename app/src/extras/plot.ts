import uPlot from 'uplot';
import type { Amount, Day } from '../campaign/values';

export interface Point {
  date: Day;
  value: Amount;
}

const HEIGHT = 190;
const ROOM_FOR_A_DATE = 110;
const SHORT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

// Only the campaign can put a day into words, so the axis is marked at points.
function marks(points: Point[], width: number): number[] {
  const days = points.map(({ date }) => date.day);
  const gap = ((days.at(-1)! - days[0]!) * ROOM_FOR_A_DATE) / width;
  let free = -Infinity;
  return days.filter((day) => day >= free && (free = day + gap));
}

/** Draws every point, as steps. Gives the function that takes it down. */
export function plot(
  parent: HTMLElement,
  points: Point[],
  onPoint: (point?: Point) => void,
): () => void {
  let chart: uPlot | undefined;
  const colour = (name: string) => () => getComputedStyle(parent).getPropertyValue(name);
  const axis = {
    stroke: colour('--muted'),
    font: '12px system-ui',
    ticks: { show: false },
  };
  const dates = new Map(points.map(({ date }) => [date.day, date.text]));
  const draw = (width: number) =>
    new uPlot(
      {
        width,
        height: HEIGHT,
        padding: [10, 48, 0, 0],
        legend: { show: false },
        cursor: { y: false, drag: { x: false } },
        scales: {
          x: { time: false },
          y: { range: (_chart, least, most) => [Math.min(0, least), Math.max(1, most * 1.08)] },
        },
        axes: [
          {
            ...axis,
            size: 28,
            grid: { show: false },
            splits: () => marks(points, width - 100),
            values: (_chart, days) => days.map((day) => dates.get(day) ?? ''),
          },
          {
            ...axis,
            size: 50,
            grid: { stroke: colour('--line'), width: 1 },
            values: (_chart, values) => values.map((value) => SHORT.format(value)),
          },
        ],
        series: [
          {},
          {
            stroke: colour('--accent'),
            fill: colour('--accent-wash'),
            width: 2,
            points: { show: false },
            paths: uPlot.paths.stepped?.({ align: 1 }),
          },
        ],
        hooks: { setCursor: [({ cursor }) => onPoint(points[cursor.idx ?? -1])] },
      },
      [[...dates.keys()], points.map(({ value }) => value.hundredths / 100)],
      parent,
    );

  const sized = new ResizeObserver(([box]) => {
    if (!box || Math.abs(box.contentRect.width - chart!.width) < 1) return;
    chart?.destroy();
    chart = draw(box.contentRect.width);
  });
  const scheme = matchMedia('(prefers-color-scheme: dark)');
  scheme.onchange = () => chart?.redraw();
  chart = draw(parent.getBoundingClientRect().width);
  sized.observe(parent);
  return () => {
    sized.disconnect();
    scheme.onchange = null;
    chart?.destroy();
  };
}
