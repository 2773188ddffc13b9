# %% [raw]
# tables = ["penguins-mass"]
#
# [zh]
# "replace this line with your code" = "把这一行换成你的代码"
# "SSE: the number of rows times their variance." = "平方误差：样本数乘以方差。"
# "ddof=0 divides by N, not N - 1" = "ddof=0 表示除以 N，而不是 N - 1"
# "mass_kg" = "体重(kg)"
# "{full.n_leaves} leaves" = "{full.n_leaves} 个叶结点"
# "training R²: {full.score(train):.3f}" = "训练集 R²：{full.score(train):.3f}"
# "validation R²: {full.score(validation):.3f}" = "验证集 R²：{full.score(validation):.3f}"

# %% [markdown] tags=["en"]
r"""
# 11 · Regression trees

So far our trees have answered "which kind?" Can a tree answer "how much?" How heavy, say, is a penguin
that will not stand on the scales?

After this lesson you can:

- say which number a leaf should predict, and why;
- choose a split by squared error, and grow a regression tree by hand;
- score and prune one on real data;
- recognise the questions that it cannot answer.
"""

# %% [markdown] tags=["zh"]
r"""
# 11 · 回归树

前面的树回答的都是“哪一类”。它能不能回答“有多少”？比如，一只不肯上秤的企鹅有多重？

学完本课，你能：

- 说明叶结点应当输出哪个数，以及为什么；
- 按平方误差选择划分，手算一棵回归树；
- 在真实数据上评估回归树，并给它剪枝；
- 认出回归树答不了的那类问题。
"""

# %%
import dtviz as dt

dt.language("en")

# %% [markdown] tags=["en"]
r"""
## 1. How wrong is a number?

Predicting a number is called **regression**. We start with the ten rows of Li Hang's exercise 5.2, and
predict $y$ from $x$. The table is turned on its side to save room.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 一个数错了多少

预测一个数值，称为**回归**（regression）。先看李航书中习题 5.2 的十个样本，任务是由 $x$ 预测 $y$。为了省地方，把表横过来显示。
"""

# %%
points = dt.load("ten-points")
points.T

# %% [markdown] tags=["en"]
r"""
A class is right or wrong, but a number can be nearly right. If a leaf predicts $c$ and row $i$ has the
target $y_i$, it misses by $y_i - c$, the row's **residual**. Square the residuals, so that too high and too
low cannot cancel, and add them up. That is the **squared error**, or SSE (sum of squared errors):

$$\mathrm{SSE} = \sum_i (y_i - c)^2$$

**Predict.** After your guess, move $c$ to find the bottom of the curve.
"""

# %% [markdown] tags=["zh"]
r"""
类别非对即错，数值却可以“差一点”。设叶结点的输出是 $c$，第 $i$ 个样本的真实值是 $y_i$，两者之差 $y_i - c$ 叫作**残差**（residual）。残差有正有负，为了不让它们相互抵消，先平方再求和，就得到**平方误差**（sum of squared errors，SSE）：

$$\mathrm{SSE} = \sum_i (y_i - c)^2$$

**先猜一猜。** 猜完之后，拖动 $c$，找到曲线的最低点。
"""

# %%
dt.guess("11/one-number", dt.explore(dt.scenes.one_leaf()))

# %% tags=["claims"]
ys = points["y"]
guesses = [(ys.min() + ys.max()) / 2, ys.median(), ys.mean()]
assert [round(c, 3) for c in guesses] == [6.75, 6.425, 6.618]
assert min(guesses, key=lambda c: ((ys - c) ** 2).sum()) == ys.mean()
assert round(((ys - ys.mean()) ** 2).sum(), 3) == 27.632

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

The mean, with an error of 27.632. There the lines above the prediction are exactly as long, in total, as
the lines below it.

</details>

## 2. Why that number always wins

Write $\bar y$ for the mean of a leaf's $N$ targets. Break each residual into two parts, from $y_i$ to the mean
and from the mean to $c$. Then expand the square, as in $(a + b)^2 = a^2 + 2ab + b^2$:
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

均值，此时平方误差为 27.632。在这个位置，水平线上方各竖线的总长恰好等于下方的总长。

</details>

## 2. 为什么总是它

设叶结点有 $N$ 个样本，均值为 $\bar y$。把每个残差拆成两段：从 $y_i$ 到均值，再从均值到 $c$。然后按 $(a + b)^2 = a^2 + 2ab + b^2$ 展开：
"""

# %% [markdown] tags=["en", "zh"]
r"""
$$
\begin{aligned}
\sum_i (y_i - c)^2 &= \sum_i \bigl[(y_i - \bar y) + (\bar y - c)\bigr]^2 \\[4pt]
&= \sum_i (y_i - \bar y)^2 + 2\,(\bar y - c) \sum_i (y_i - \bar y) + N\,(\bar y - c)^2 \\[4pt]
&= \sum_i (y_i - \bar y)^2 + N\,(\bar y - c)^2
\end{aligned}
$$
"""

# %% [markdown] tags=["en"]
r"""
The middle term vanishes, because $\sum_i y_i = N \bar y$ and so $\sum_i (y_i - \bar y) = 0$. Of the two
terms left, the first does not depend on $c$. The second is 0 when $c = \bar y$, and positive otherwise.
So **a leaf predicts its mean**.

From now on, $\mathrm{SSE}(D)$ is the error of the rows $D$ about their own mean. Divided by $N$, it is
their **variance**, which is the mean squared error (MSE) when the prediction is the mean. Variance does the job that entropy did: it is 0 when the
rows agree, and large when they are spread out.
"""

# %% [markdown] tags=["zh"]
r"""
因为 $\sum_i y_i = N \bar y$，所以 $\sum_i (y_i - \bar y) = 0$，中间一项消失了。剩下两项中，第一项与 $c$ 无关；第二项在 $c = \bar y$ 时为 0，其余时候都是正数。所以，**叶结点应当输出均值**。

以后用 $\mathrm{SSE}(D)$ 表示样本集 $D$ 相对于自身均值的平方误差。它除以 $N$ 就是**方差**（variance），也就是以均值作为预测时的均方误差（MSE）。方差接替了信息熵的角色：样本的值全都相同时为 0，越分散就越大。
"""


# %%
def sse(rows):
    """SSE: the number of rows times their variance."""
    return len(rows) * rows["y"].var(ddof=0)  # ddof=0 divides by N, not N - 1


print(f"{sse(points):.3f}")

# %% [markdown] tags=["en"]
r"""
## 3. The best cut

As in lesson 08, a threshold $t$ divides the rows into $D_t^-$, where $x \le t$, and $D_t^+$, the rest. Each
side predicts its own mean, $c_1$ or $c_2$. We want the threshold that leaves the least error:

$$\min_t \; \bigl[\mathrm{SSE}(D_t^-) + \mathrm{SSE}(D_t^+)\bigr]$$

Unlike entropies, the two need no weights. Each is a sum over its rows, so a larger side already counts for more.
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 最优划分点

和第 08 课一样，划分点 $t$ 把样本分成两部分：$x \le t$ 的记作 $D_t^-$，其余记作 $D_t^+$。两边各自输出均值 $c_1$ 和 $c_2$。我们要找剩下的误差最小的划分点：

$$\min_t \; \bigl[\mathrm{SSE}(D_t^-) + \mathrm{SSE}(D_t^+)\bigr]$$

与信息熵不同，这两项不必加权：平方误差本来就是逐个样本加起来的，样本多的一边自然占得多。
"""

# %% [markdown] tags=["en"]
r"""
Try $t = 2.5$ by hand. The left side holds 4.5 and 4.75, whose mean is 4.625. Both miss it by 0.125, so its
error is $2 \times 0.125^2 = 0.031$. The other eight rows have the mean 7.116 and the error 17.671. The total is 17.702.

**Predict.** There are nine thresholds to choose from. After your guess, move $t$ to check.
"""

# %% [markdown] tags=["zh"]
r"""
手算一下 $t = 2.5$。左边是 4.5 和 4.75，均值为 4.625，两个样本都差 0.125，平方误差为 $2 \times 0.125^2 = 0.031$。右边八个样本的均值是 7.116，平方误差是 17.671。合计 17.702。

**先猜一猜。** 候选划分点共有九个。猜完之后，拖动 $t$ 验证一下。
"""

# %%
dt.guess("11/first-cut", dt.explore(dt.scenes.two_leaves()))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

$t = 5.5$, where $y$ makes its largest jump. The leaves predict 5.06 and 8.176, and the error falls from
27.632 to 3.359. A cut near either end leaves one side almost as spread out as before.

</details>

The whole search is one short loop. With several columns, we would run it on each and keep the best.
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

$t = 5.5$，$y$ 正是在这里跳变最大。两个叶结点分别输出 5.06 和 8.176，误差从 27.632 降到 3.359。划分点太靠两端的话，总有一边几乎和原来一样分散。

</details>

整个搜索只是一个小循环。如果有多个属性，就对每个属性都做一遍，再取最好的。
"""

# %%
errors = {}
for t in [x + 0.5 for x in range(1, 10)]:
    left, right = points[points["x"] <= t], points[points["x"] > t]
    errors[t] = sse(left) + sse(right)
    c1, c2 = left["y"].mean(), right["y"].mean()
    print(f"t = {t}   c₁ = {c1:.3f}   c₂ = {c2:.3f}   SSE = {errors[t]:6.3f}")

# %% tags=["claims"]
exact = [22.648, 17.7022375, 12.193485714285714, 7.3787, 3.35872, 5.073958333333334]
exact += [10.052466666666668, 15.1778, 21.328]
assert all(abs(a - b) < 1e-9 for a, b in zip(errors.values(), exact, strict=True))
assert min(errors, key=errors.get) == 5.5 and ys.diff().argmax() == 5
assert abs(ys.iloc[:5].mean() - 5.06) < 1e-9 and abs(ys.iloc[5:].mean() - 8.176) < 1e-9
assert ys.iloc[:2].tolist() == [4.5, 4.75] and 4.75 - ys.iloc[:2].mean() == 0.125
assert [round(sse(part), 3) for part in (points.iloc[:2], points.iloc[2:])] == [0.031, 17.671]

# %% [markdown] tags=["en"]
r"""
## 4. A curve made of steps

Now do the same inside each side, and again inside theirs. This is CART's **regression tree**. Each leaf
gives one number to a whole stretch of $x$, so the tree's predictions form a staircase.

**Predict.** The figure below always makes next the split that saves the most error. After your guess, see how many leaves it takes to reach an error of 0.
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 台阶组成的曲线

对左右两边分别重复同样的做法，一层层分下去，就是 CART 的**回归树**（regression tree）。每个叶结点对一整段 $x$ 输出同一个数，所以树的预测画出来是一级级台阶。

**先猜一猜。** 下图每一步都先做省下误差最多的划分。猜完之后再看看，要多少个叶结点，误差才会降到 0。
"""

# %%
dt.guess("11/second-cut", dt.explore(dt.scenes.fitted_steps(), step=1))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

The right half, at 7.5. It saves 1.638, where the best cut on the left, 3.5, saves 0.867. The error reaches
0 only with ten leaves, one for each row. The order changes nothing in the final tree, since each node
looks only at its own rows.

</details>

Measured numbers are seldom exactly equal, so a node is seldom pure until it holds a single row. We need a
way to stop. Lesson 07 has one: a leaf's cost is now its SSE, and each leaf has a price $\alpha$. Here is
the tree at $\alpha = 0.2$. `dt.grow` sees that $y$ is a number, and uses squared error by itself.
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

右半边，划分点是 7.5，省下 1.638；左半边最好的划分点 3.5 只省下 0.867。直到十个叶结点、每个样本独占一个，误差才降到 0。先分哪边并不影响最终的树，因为每个结点只看自己的样本。

</details>

测量得到的数值很少恰好相等，所以结点往往要分到只剩一个样本才算“纯”，得想办法让它停下来。第 07 课的办法照样能用：把平方误差当作叶结点的损失，再给每个叶结点标价 $\alpha$。下面是 $\alpha = 0.2$ 时的树。`dt.grow` 发现 $y$ 是数值，会自动改用平方误差。
"""

# %%
tree = dt.prune(dt.grow(points), "cost-complexity").at(0.2)
tree

# %% tags=["claims"]
assert {step.path: step.node.split.threshold for step in tree.steps} == {
    (): 5.5,
    ("<=",): 3.5,
    (">",): 7.5,
    (">", "<="): 6.5,
    (">", ">"): 8.5,
}
leaves = [node for node in tree.walk() if node.is_leaf]
assert [round(tree.answer(leaf), 9) for leaf in leaves] == [4.72, 5.57, 7.05, 7.9, 8.23, 8.85]
assert round(sum(leaf.cost for leaf in leaves), 3) == 0.236
assert [round(s.gain * s.node.weight, 3) for s in tree.steps[1:3]] == [0.867, 1.638]
assert dt.grow(points).n_leaves == 10
assert round(tree.predict(points.assign(x=4.2)).iloc[0], 2) == 5.57
assert round(1 - 0.236 / 27.632, 3) == round(tree.score(points), 3) == 0.991

# %% [markdown] tags=["en"]
r"""
Six leaves remain, with an error of 0.236: step 5 of the staircase. To predict, walk down as always. For
$x = 4.2$, go left at 5.5 and right at 3.5, and the answer is 5.57.

In the picture, each question shows its rows, its threshold and the two means. A leaf's grey bar spans all the targets,
and the tick on it is the leaf's mean. The band around the tick reaches one **standard deviation**, the square root of the variance, each way.

## 5. How deep?

Is 0.236 good? That depends on the unit, so we compare it with the error of just predicting the mean:

$$R^2 = 1 - \frac{\text{the tree's squared error}}{\text{the mean's squared error}} = 1 - \frac{0.236}{27.632} = 0.991$$

$R^2$ is 1 for a perfect fit, 0 for one no better than the mean, and negative for a worse one. It takes the
place of accuracy, and like accuracy it only counts on rows that the tree has not seen.
"""

# %% [markdown] tags=["zh"]
r"""
剩下六个叶结点，平方误差为 0.236，正是上图的第 5 步。预测时照旧从根往下走：比如 $x = 4.2$，在 5.5 处向左，在 3.5 处向右，得到 5.57。

图中每个内部结点都画出了样本、划分点和两边的均值。叶结点里的灰条是 $y$ 的整个取值范围，竖线是该结点的均值，色带向两侧各延伸一个**标准差**（standard deviation），即方差的平方根。

## 5. 多深才合适

0.236 算好还是算差？这与单位有关。不如拿它和“一律猜均值”的误差比一比，得到**决定系数**（coefficient of determination）：

$$R^2 = 1 - \frac{\text{树的平方误差}}{\text{猜均值的平方误差}} = 1 - \frac{0.236}{27.632} = 0.991$$

完全拟合时 $R^2$ 为 1，和猜均值一样时为 0，更差则是负数。它在回归中的地位相当于精度；同样，只有在树没见过的样本上算出来的才作数。
"""

# %% [markdown] tags=["en"]
r"""
Now for real data: 342 penguins, weighed in grams. We predict mass from flipper length alone, so that the
curve can be drawn, and hold out 30% of the birds for validation.

**Predict.** Each extra question on the way down can double the number of steps. After your guess, move the depth to its end, and watch the curve and both columns of $R^2$.
"""

# %% [markdown] tags=["zh"]
r"""
换成真实数据：342 只企鹅的体重，单位是克。为了能把曲线画出来，先只用鳍长一个属性，并留出 30% 的样本作验证集。

**先猜一猜。** 深度每加一层，台阶数最多翻一倍。猜完之后，把深度拖到头，留意曲线的形状和两列 $R^2$。
"""

# %%
dt.guess("11/deeper", dt.explore(dt.scenes.curve_by_depth()))

# %% tags=["claims"]
birds = dt.load("penguins-mass")[["flipper_length_mm", "body_mass_g"]]
some, others = dt.holdout(birds, share=0.3, seed=0)
by_depth = [dt.grow(some, max_depth=depth) for depth in range(10)]
held_out = [round(short.score(others), 3) for short in by_depth]
assert len(birds) == 342 and dt.grow(some).depth == 9
assert held_out[3:6] == [0.727, 0.728, 0.728] and max(held_out) == 0.728 and held_out[9] == 0.67
assert by_depth[3].n_leaves == 8 and round(by_depth[9].score(some), 3) == 0.832
assert by_depth[9].n_leaves == some["flipper_length_mm"].nunique()

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

The deepest curve is the most jagged. Eight steps, at depth 3, already score 0.727 on the validation rows, and depths 4
and 5 only reach 0.728. After that the curve chases the means of a few birds, and the score drops to 0.670.
This is overfitting, made visible.

The training score stops at 0.832, not 1, because no threshold can part two birds with the same flipper length.

</details>

## 6. Prune it

Now give the tree every column, and change the mass to kilograms to keep the squares small. Categories are no obstacle: CART divides their values into two groups, as in
lesson 05, and scores the split by squared error. A bird whose sex is missing goes down both branches, as in lesson 09.
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

最深的树画出的曲线最曲折。深度为 3 时只有八级台阶，验证集 $R^2$ 已有 0.727；深度为 4 和 5 时也不过 0.728。再往深处，曲线开始追着少数几只企鹅的均值跑，成绩跌到 0.670。这就是看得见的过拟合。

训练集 $R^2$ 止步于 0.832，到不了 1，因为鳍长相同的企鹅，用什么划分点都分不开。

</details>

## 6. 剪枝

现在把所有属性都用上，并把体重换算成千克，免得平方之后数字太大。离散属性不成问题：CART 像第 05 课那样把取值分成两组，只是改用平方误差来打分。性别缺失的企鹅，则按第 09 课的办法同时进入两个分支。
"""

# %%
penguins = dt.load("penguins-mass")
penguins["mass_kg"] = penguins.pop("body_mass_g") / 1000
train, validation = dt.holdout(penguins, share=0.3, seed=0)
full = dt.grow(train)
print(f"{full.n_leaves} leaves")
print(f"training R²: {full.score(train):.3f}")
print(f"validation R²: {full.score(validation):.3f}")

# %% [markdown] tags=["en"]
r"""
That is 230 leaves for 239 birds. Cost-complexity pruning cuts them back, and chooses the subtree with the
best validation $R^2$. As in lesson 07, the α axis is logarithmic.

**Predict.** After your guess, move α both ways from the chosen tree, and watch the validation column.
"""

# %% [markdown] tags=["zh"]
r"""
239 只企鹅，竟用了 230 个叶结点。用代价复杂度剪枝把它剪小，再按验证集 $R^2$ 挑选子树。和第 07 课一样，α 轴用的是对数刻度。

**先猜一猜。** 猜完之后，从选中的位置向两边拖动 α，留意“验证集”一列。
"""

# %%
pruning = dt.prune(full, "cost-complexity", validation)
dt.guess("11/leaves-kept", dt.explore(dt.scenes.cost_lines(pruning)))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Only 4, and they raise the validation $R^2$ from 0.787 to 0.863. One cut more, and it drops to 0.751.
These rows chose the subtree, so 0.863 is a tuned score, not a test score.

</details>

The pruned tree fits in a sentence: Gentoo penguins are heavier than the others, and males are heavier than females. Its leaves hold parts of rows because of the birds whose sex is missing.
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

只留 4 个，验证集 $R^2$ 却从 0.787 升到了 0.863；再多剪一次，就跌到 0.751。注意，子树正是用这批样本挑出来的，所以 0.863 不能当作测试成绩。

</details>

剪枝后的树一句话就能说完：巴布亚企鹅比另外两种重，雄的比雌的重。叶结点的样本数带小数，是因为性别缺失的企鹅被拆开了。
"""

# %%
pruning.tree

# %% tags=["claims"]
best = pruning.tree
assert (len(train), full.n_leaves, best.n_leaves) == (239, 230, 4)
chosen = pruning.chosen
assert pruning.scores[[0, chosen, chosen + 1]].round(3).tolist() == [0.787, 0.863, 0.751]
assert [step.column for step in best.steps] == ["species", "sex", "sex"]
birds = train.dropna()
means = best.predict(birds).groupby([birds["species"] == "Gentoo", birds["sex"] == "male"]).mean()
assert means.round(3).tolist() == [3.455, 4.002, 4.682, 5.432]
assert train["sex"].isna().any()

# %% [markdown] tags=["en"]
r"""
## The trap

**Not checking what range the tree has seen.** Predicting beyond the range of the training rows is called
**extrapolation**. Suppose that we had only ever met penguins with flippers of at most 210 mm. Among them,
longer flippers plainly mean heavier birds.

**Predict.** After your guess, try every depth.
"""

# %% [markdown] tags=["zh"]
r"""
## 常见误区

**不留意树见过多大的范围。** 在训练样本的范围之外做预测，叫作**外推**（extrapolation）。假设我们只见过鳍长不超过 210 mm 的企鹅，在它们当中，鳍越长体重越大，趋势很明显。

**先猜一猜。** 猜完之后，把各个深度都试一试。
"""

# %%
dt.guess("11/long-flippers", dt.explore(dt.scenes.beyond_the_data()))

# %% tags=["claims"]
birds = dt.load("penguins-mass")[["flipper_length_mm", "body_mass_g"]]
seen = birds["flipper_length_mm"] <= 210
for depth in range(11):
    said = dt.grow(birds[seen], max_depth=depth).predict(birds[~seen])
    assert said.nunique() == 1 and said.iloc[0] < birds[~seen]["body_mass_g"].mean() - 700
assert {round(v, 2) for x in (11, 1000) for v in tree.predict(points.assign(x=x))} == {8.85}

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

The same mass for all three, at every depth, and on average more than 700 g too light. Every threshold lies
between two training values, so all longer flippers land in the last leaf.

</details>

A leaf's mean can never be above the largest training target, or below the smallest. Our six-leaf tree says
8.85 for $x = 11$, and 8.85 for $x = 1000$, with no warning. So check that new rows lie within the range
that the tree has seen. To follow a trend, such as next year's prices, use a model that has a slope.

## Exercises

**1.** Work out the error that a split leaves. Find each side's mean first.
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

不论深度是多少，三个预测都一模一样，平均偏轻 700 克以上。划分点总是落在两个训练取值之间，所以更长的鳍全都进了最右边的叶结点。

</details>

叶结点输出的是均值，不可能高过训练集中的最大值，也不可能低于最小值。前面那棵六个叶结点的树，对 $x = 11$ 回答 8.85，对 $x = 1000$ 还是回答 8.85，而且不会有任何提示。所以，预测前要看看新样本是否落在树见过的范围之内；想预测明年的价格这类趋势，就该换一个带斜率的模型。

## 练习

**1.** 手算一次划分后的平方误差：先求出两边各自的均值。
"""

# %%
dt.exercise("regression", seed=1)

# %% [markdown] tags=["en"]
r"""
**2.** Our `sse` left the work to pandas. Write it from the definition, for a plain list of numbers.
"""

# %% [markdown] tags=["zh"]
r"""
**2.** 前面的 `sse` 把计算交给了 pandas。请按定义自己写一个，输入是普通的数值列表。
"""

# %%
dt.exercise("write-squared-error")


# %%
def my_squared_error(values):
    return ...  # replace this line with your code


dt.exercise("write-squared-error").check(my_squared_error)

# %% [markdown] tags=["en"]
r"""
## Concept questions

Pick an answer to each question. Right or wrong, you are told why.
"""

# %% [markdown] tags=["zh"]
r"""
## 概念题

每题选一个答案。不论选对选错，都会告诉你理由。
"""

# %%
dt.quiz(11)

# %% tags=["claims"]
import pandas as pd

keyed = [part.answer for part in dt.quiz(11).parts]
four = pd.DataFrame({"x": range(4), "y": [1.0, 1.0, 3.0, 11.0]})
assert dt.grow(four, task="regression", max_depth=0).predict(four).iloc[0] == float(keyed[0])
assert four["y"].median() == 2 and (1 + 11) / 2 == 6
sides = [pd.DataFrame({"y": [-1, 1] * 4}), pd.DataFrame({"y": [-(6**0.5), 6**0.5]})]
assert round(sum(map(sse, sides)), 9) == float(keyed[1]) and round(0.8 * 8 + 0.2 * 12, 9) == 8.8
assert dt.grow(points.replace({"y": {9: 90}}), max_depth=1).root.split.threshold == 9.5
line = dt.grow(points.assign(y=3.0 * points["x"]), task="regression")
assert line.predict({"x": 20}).item() == float(keyed[3]) and line.answer(line.root) == 16.5
assert ys.tolist() == [4.5, 4.75, 4.91, 5.34, 5.8, 7.05, 7.9, 8.23, 8.7, 9]
assert line.score(points) < 0  # its predictions rise with the truth, yet R² is negative

# %% [markdown] tags=["en"]
r"""
## Summary

- A leaf predicts its mean, the number with the least squared error.
- The best split leaves the least squared error, added up over its two sides.
- The predictions form a staircase. Too many steps overfit, so prune, and judge by $R^2$ on held-out rows.
- Beyond the training range the staircase is flat: a tree does not extrapolate.

## In the books

Li Hang, *Statistical Learning Methods*: section 5.5.1 grows the least-squares regression tree, writing $s$ for
the threshold and $R_1, R_2$ for the two sides. His exercise 5.2 sets no stopping rule, so a solution may have
more or fewer leaves than our six; the splits that it makes are the same. Zhou's chapter 4 grows only classification trees.

One tree's staircase is jagged, and a single row can move it. Next we grow many trees, and average them.
"""

# %% [markdown] tags=["zh"]
r"""
## 小结

- 叶结点输出均值，因为均值的平方误差最小。
- 最优划分使两边的平方误差之和最小。
- 回归树的预测是一级级台阶。台阶太多会过拟合，所以要剪枝，并用留出样本上的 $R^2$ 来评估。
- 出了训练集的范围，台阶就是平的：树不会外推。

## 对照教材

李航《统计学习方法》5.5.1 节讲最小二乘回归树的生成，书中把划分点称为切分点，记作 $s$，两边记作 $R_1, R_2$。习题 5.2 没有规定停止条件，所以别的解答可能多于或少于六个叶结点，但做出的划分是一样的。周志华《机器学习》第 4 章只讲了分类树。

一棵树的台阶很毛糙，改动一个样本就可能变样。下一课，我们生成许多棵树，再把它们平均起来。
"""
