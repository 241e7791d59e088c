import { expect, test } from '../fixtures';
import { button, changeText, contrastOf, fixed, HUES, shadeOf } from '../panel';

test.beforeEach(({ panel }) => panel.compare());

test.describe('with a real regression and a chance difference', () => {
  test.use({ scene: 'judged' });

  test('only the real change is shaded and marked, and both are explained', async ({
    page,
    panel,
    truth,
  }) => {
    const accuracy = (model: string) => truth.figure(model, 'Young', 'Accuracy');
    const real = await panel.cell('careless', 'Young', 'Accuracy');
    const change = changeText(accuracy('careless'), accuracy('baseline'));
    await expect(real).toContainText(change);
    const mark = (await real.innerText()).replace(change, '').trim();
    expect(mark).not.toBe('');
    await expect(panel.main.getByText(`${mark} really worse`)).toBeVisible();
    expect((await shadeOf(real)).hue).toEqual(HUES.worse);

    const chance = await panel.cell('twin', 'All', 'Accuracy');
    await expect(chance).toHaveText(
      changeText(truth.figure('twin', 'All', 'Accuracy'), truth.figure('baseline', 'All', 'Accuracy')),
    );
    expect((await shadeOf(chance)).opacity).toBe(0);
    expect(await contrastOf(chance)).toBeGreaterThanOrEqual(4.5);
    expect(await contrastOf(chance)).toBeLessThan((await contrastOf(real)) / 2);
    await expect(panel.heading('Log loss')).toBeInViewport({ ratio: 1 });

    await real.hover();
    await expect(page.getByRole('tooltip')).toContainText(String(truth.figure('careless', 'Young', 'Rows')));
    await expect(page.getByRole('tooltip')).toContainText(/interval/);

    await panel.reloadAfter('"shade_unclear":true', () => panel.main.getByLabel('Shade unclear').check());
    await expect.poll(async () => (await shadeOf(chance)).opacity).toBeGreaterThan(0);
  });

  test('the summary and the sidebar name the model, and the finding leads to its cell', async ({
    page,
    panel,
    truth,
  }) => {
    await expect(panel.item('careless').getByRole('img')).toHaveAccessibleName(/Young/);
    await expect(panel.item('twin').getByRole('img')).toBeHidden();
    const findings = panel.summary.getByRole('listitem');
    await expect(findings).toHaveText([/^careless.*Young/, /^twin/]);
    await button(findings.first(), /Young/).press('Enter');
    await expect(panel.grid).toBeFocused();
    await expect(await panel.cell('careless', 'Young', 'Accuracy')).toHaveId(
      (await panel.grid.getAttribute('aria-activedescendant'))!,
    );
    await expect(panel.sentence).toContainText(fixed(truth.figure('careless', 'Young', 'Accuracy')));

    // While nothing changes, coming back to the window costs one small request.
    const routes = panel.watchRequests();
    const answered = page.waitForResponse(/api\/overview/);
    await page.evaluate(() => window.dispatchEvent(new Event('focus')));
    await answered;
    await expect(panel.main.getByRole('progressbar')).toHaveCount(0);
    expect([...new Set(routes)]).toEqual(['overview']);

    await panel.act('careless', 'Set as Baseline');
    await expect(panel.item('careless').getByRole('img')).toBeHidden();
    await panel.reloadAfter('"summaryOpen":false', () => button(panel.summary, /^Summary/).click());
    await expect(panel.summary).toBeVisible();
    await expect(findings).toHaveCount(0);
  });

  test('a metric with no formula gets its verdict from a bootstrap, on request', async ({
    page,
    panel,
    truth,
  }) => {
    const metric = 'Average precision';
    const bar = panel.main.getByRole('group', { name: 'Bootstrap' });
    await expect(bar).toBeHidden();
    await expect(panel.heading(metric)).toBeHidden();
    await panel.filter('Metrics', metric);
    const cell = await panel.cell('careless', 'Young', metric);
    await expect(cell).toHaveText(
      changeText(truth.figure('careless', 'Young', metric), truth.figure('baseline', 'Young', metric)),
    );

    // The job is short, so its start is held back until Cancel has been pressed.
    await page.route(
      /table\/bootstrap/,
      async route => {
        await expect(bar.getByRole('progressbar')).toBeVisible();
        await button(bar, 'Cancel').click();
        await route.continue();
      },
      { times: 1 },
    );
    const canceled = page.waitForResponse(/jobs\/cancel/);
    await button(bar, 'Bootstrap').click();
    await canceled;
    await expect(button(bar, 'Cancel')).toBeHidden();

    // Other filters are another job, whether or not that one got to its end.
    await panel.filter('Cohorts', 'Married');
    await button(bar, 'Bootstrap').click();
    await expect(bar).toBeHidden({ timeout: 60_000 });
    await expect(cell).toHaveAttribute('data-verdict', 'worse');
    await panel.heading(metric).click();
    await expect(panel.heading(metric)).toHaveAttribute('aria-sort', 'descending');
    await expect(cell).toHaveAttribute('data-verdict', 'worse');
    await cell.click();
    await expect(panel.fact('Change')).toContainText('worse');

    await panel.main.getByRole('combobox', { name: 'Baseline' }).selectOption({ label: 'twin' });
    await expect(button(bar, 'Bootstrap')).toBeVisible();
    await expect(cell).not.toHaveAttribute('data-verdict');
  });
});

test.describe('with a family, a sweep and a leak', () => {
  test.use({ scene: 'tuned' });

  test('they fold and unfold, and a sweep is removed as a whole', async ({ panel, truth }) => {
    const { main } = panel;
    await expect(main.getByRole('status').filter({ hasText: /training data.*leaky/ })).toBeVisible();
    await expect(main.getByRole('status').filter({ hasText: /copy/ })).toContainText(
      /identical|same predictions/,
    );

    const trials = [0, 1, 2, 3].map(at => `trial ${at}`);
    const accuracy = (model: string) => truth.figure(model, 'All', 'Accuracy');
    const [best] = trials.toSorted((a, b) => accuracy(b) - accuracy(a));
    const shownTrials = async () => (await panel.rows()).filter(row => row.startsWith('trial'));
    await expect(panel.row(best!, 'All').getByText('best of 4 on these rows')).toBeVisible();
    expect(await shownTrials()).toEqual([`${best} / All`]);
    await expect(panel.item('search')).toContainText('best of 4');
    await expect(panel.sidebar).not.toContainText('trial');

    // A filter keeps the sweep as a whole, so it still unfolds.
    await panel.filter('Models', 'leaky');
    await panel.reloadAfter('"fold_families":true', async () => {
      await main.getByLabel('Fold sweeps').uncheck();
      await main.getByLabel('Fold families').check();
    });
    await expect.poll(shownTrials).toHaveLength(4);
    const seeds = [0, 1, 2].map(seed => accuracy(`seed ${seed}`));
    const mean = seeds.reduce((sum, each) => sum + each) / 3;
    const spread = Math.sqrt(seeds.reduce((sum, each) => sum + (each - mean) ** 2, 0) / 2);
    const folded = await panel.cell('forest', 'All', 'Accuracy');
    await expect(folded).toContainText(`${fixed(mean)} ± ${fixed(spread)}`);
    await folded.click();
    await expect(panel.sentence).toContainText(fixed(mean));
    await expect(panel.detail).toBeHidden();

    await panel.act('search', 'Remove All Trials');
    await expect.poll(shownTrials).toEqual([]);
    await expect(main.getByLabel('Fold sweeps')).toBeHidden();
    await panel.undo();
    await expect.poll(shownTrials).toHaveLength(4);
  });
});

test.describe('with 100 models on 200 cohorts', () => {
  test.use({ scene: 'crowded' });

  test('only what is in view is drawn, and cells are explained on request', async ({
    page,
    panel,
    truth,
  }) => {
    const height = async (part: typeof panel.main) => (await part.boundingBox())!.height;
    await expect(panel.grid).toHaveAttribute('aria-rowcount', '20001');
    await expect(panel.summary.getByRole('listitem')).toHaveCount(3);
    await button(panel.summary, 'Show all 99').click();
    await expect(panel.summary.getByRole('listitem')).toHaveCount(99);
    expect(await height(panel.summary)).toBeLessThan((await height(panel.main)) / 3);

    await panel.row('random 00', 'All').getByRole('rowheader').first().click();
    await page.keyboard.press('Control+End');
    await expect(panel.row('random 99', 'Slice 199')).toBeInViewport({ ratio: 0.9 });
    await expect(panel.heading('Log loss')).toBeInViewport();
    expect((await panel.rows()).length).toBeLessThan(60);
    await expect(panel.sentence).toContainText(/Log loss.*interval/i);

    await page.mouse.wheel(0, -1_000_000);
    await expect(panel.row('random 00', 'All')).toBeInViewport();
    await page.mouse.wheel(0, 200 * (await height(panel.row('random 00', 'All'))));
    await (await panel.cell('random 01', 'All', 'Recall')).hover();
    await expect(page.getByRole('tooltip')).toContainText(fixed(truth.figure('random 01', 'All', 'Recall')));

    // A median, so that a busy machine does not fail it. Drawing every row would take seconds.
    const frames = await panel.grid.evaluate(async ({ parentElement: scroller }) => {
      const times: number[] = [];
      while (times.length < 120) {
        scroller!.scrollTop += 120;
        times.push(await new Promise(requestAnimationFrame));
      }
      return times.slice(1).map((time, at) => time - times[at]!);
    });
    const quantile = (share: number) => frames.toSorted((a, b) => a - b)[Math.floor(share * frames.length)]!;
    console.log(
      `Frames: median ${quantile(0.5).toFixed(0)} ms, 95th percentile ${quantile(0.95).toFixed(0)} ms`,
    );
    expect(quantile(0.5)).toBeLessThan(70);
  });
});
